"""Where things are: the grid and the plane, and pictures of them as shapes."""
