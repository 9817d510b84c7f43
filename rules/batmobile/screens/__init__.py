"""The Batmobile's sheet, buttons and table of builds."""
