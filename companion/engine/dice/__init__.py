"""Games in which a turn is one roll or spin. From a few declarations and one function, all the rest is derived."""
