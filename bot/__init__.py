"""The process: settings, command line, storage and replies."""
