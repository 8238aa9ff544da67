package crawl

import (
	"strings"

	"github.com/rondo/rondo/crawl/internal/address"
	"github.com/rondo/rondo/crawl/internal/site"
)

// pageName makes one name of the URLs that are the same page.
func (o Options) pageName(url string) string {
	if o.KeepIndexHTML {
		return o.respelled(url)
	}
	return address.WithoutIndex(o.respelled(url))
}

// respelled gives a URL in a folder of HTML the spelling of its file.
func (o Options) respelled(url string) string {
	if path, inFolder := strings.CutPrefix(url, o.BaseURL); inFolder && o.BaseURL != "" && strings.Contains(path, "%") {
		return site.Respell(o.BaseURL, path)
	}
	return url
}

// hostOf is "" for a URL in an export that has no host.
func (o Options) hostOf(url string) string { return o.hostName(address.Host(url)) }

func (o Options) hostName(host string) string {
	if o.MergeWWW {
		return address.HostWithoutWWW(host)
	}
	return host
}

// nodeName folds a page into its node.
func (o Options) nodeName(url string) string {
	switch {
	case o.Level == Domains:
		return address.Domain(address.Host(url))
	case o.Level == Hosts:
		return o.hostOf(url)
	case o.MergeWWW:
		return address.WithoutWWW(url)
	}
	return url
}
