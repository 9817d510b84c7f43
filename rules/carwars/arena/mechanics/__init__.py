"""The rules of play in an arena: how counters move, meet and see each other."""
