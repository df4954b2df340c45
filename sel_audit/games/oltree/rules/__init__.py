"""The rules of Oltréé!: acts in, findings out. They never see a word of the log."""
