"""For whoever builds the rig: trying each part, calibrating the sensors and drawing the wiring."""
