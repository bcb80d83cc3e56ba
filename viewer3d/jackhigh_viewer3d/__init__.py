"""The 3D window and its pictures. It is a program, `python -m jackhigh_viewer3d`, with no API."""
