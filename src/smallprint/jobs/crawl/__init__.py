"""`smallprint crawl`: find the policies of a list of sites, and add their Services."""

# A site is seconds of waiting and milliseconds of work, so it takes this many to fill two cores.
SITES_AT_ONCE = 150
