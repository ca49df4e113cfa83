"""The maps and mazes of the course. README.md gives their sources and licences."""
