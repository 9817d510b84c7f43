"""The Batmobile's rules: a scene in, events out."""
