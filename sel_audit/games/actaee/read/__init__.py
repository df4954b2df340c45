"""From the French of an Actaée table to its acts."""
