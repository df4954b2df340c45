"""What all games share: scenes, who is who, dice, readings and severity."""
