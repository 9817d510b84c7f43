"""From text to a design: words, then items, and then those put together."""
