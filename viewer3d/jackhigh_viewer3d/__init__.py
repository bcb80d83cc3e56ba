"""The 3D window and its pictures."""
