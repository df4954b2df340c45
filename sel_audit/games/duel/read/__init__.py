"""What a duel's words mean. Nothing here knows the state of the fight."""
