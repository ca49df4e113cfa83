"""Roads, mazes and grids. Each comes as a NetworkX graph."""
