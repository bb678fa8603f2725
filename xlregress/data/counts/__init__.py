"""Tables of counts, whose labels and totals can look just like the counts."""
