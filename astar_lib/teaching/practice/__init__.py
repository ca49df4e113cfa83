"""Questions to work by hand, and the widget and the offline page that ask them."""
