"""Read and write users' files: `files` for text and bytes, and `table` for CSV."""
