"""A duel's acts to its findings. Nothing here sees a word."""
