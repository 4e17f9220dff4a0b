"""`hotloop report`: chapters turn results into findings, figures and tables, for one page."""
