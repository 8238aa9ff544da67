// Package crawl turns a crawl into the graph of its links. It never fetches a page.
//
//	g, err := crawl.Open(ctx, "site.warc.gz", crawl.Options{Level: crawl.Hosts})
//
// A crawl is WARC or WAT files, a folder of HTML, Screaming Frog's export of
// links, or Common Crawl's host graph. docs/crawls.md has the rules in full.
//
// The work is a chain of key/value jobs, none of which needs its data to fit in memory:
//
//	read       (URL, record) to a capture, with its links as they are written
//	revisits   join each revisit to its original
//	latest     keep one capture of each URL
//	aliases    follow redirects and canonicals to their ends
//	resolve    (URL, page) to the page's links
//	links      fold the names, and merge repeats
package crawl
