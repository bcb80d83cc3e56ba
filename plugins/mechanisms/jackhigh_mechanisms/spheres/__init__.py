"""The engine for thrown and rolled spheres. Only `loop` and what it imports load numba."""
