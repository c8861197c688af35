"""USB buttons at the station: learning which is which, and speaking for the lights that they lack."""
