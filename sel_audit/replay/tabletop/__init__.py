"""What the games share in which a referee narrates, plays the creatures and calls the rounds.

`figures` and `lines` read one message, `table` finds who is there and cuts the fights, `rulings`
hears the referee, `order` and `pools` check turns and dice, and `minutes` writes it all down.
"""
