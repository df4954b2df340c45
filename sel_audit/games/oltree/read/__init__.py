"""What the words of an Oltréé! table mean: French in, acts out."""
