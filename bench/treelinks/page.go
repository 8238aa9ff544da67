package main

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/nlnwa/whatwg-url/url"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

type page struct {
	url  string
	html []byte
}

// rows returns a line for the first link to each other URL.
func (p page) rows() (rows []byte, err error) {
	base, err := url.Parse(p.url)
	if err != nil {
		return nil, err
	}
	tree, err := html.ParseWithOptions(bytes.NewReader(p.html), html.ParseOptionEnableScripting(false))
	if err != nil {
		return nil, err
	}
	var found elements
	found.walk(tree)
	source := base.Href(true)
	if len(found.bases) > 0 {
		if given, err := base.Parse(found.bases[0]); err == nil {
			base = given
		}
	}
	seen := map[string]bool{source: true}
	for _, link := range found.links {
		href, _ := attribute(link, "href")
		resolved, err := base.Parse(href)
		if err != nil || resolved.Scheme() != "http" && resolved.Scheme() != "https" {
			continue
		}
		if target := resolved.Href(true); !seen[target] {
			seen[target] = true
			rows = fmt.Appendf(rows, "%s\t%s\t%s\t%t\n", source, target, anchorText(link), isNoFollow(link))
		}
	}
	return rows, nil
}

// elements are those that have an href.
type elements struct {
	bases []string
	links []*html.Node
}

func (e *elements) walk(n *html.Node) {
	switch n.DataAtom {
	case atom.Template:
		return
	case atom.Base:
		if href, ok := attribute(n, "href"); ok {
			e.bases = append(e.bases, href)
		}
	case atom.A, atom.Area:
		if _, ok := attribute(n, "href"); ok {
			e.links = append(e.links, n)
		}
	}
	for child := n.FirstChild; child != nil; child = child.NextSibling {
		e.walk(child)
	}
}

func attribute(n *html.Node, name string) (string, bool) {
	for _, a := range n.Attr {
		if a.Key == name {
			return a.Val, true
		}
	}
	return "", false
}

func anchorText(link *html.Node) string {
	var text strings.Builder
	for n := range link.Descendants() {
		if n.Type == html.TextNode {
			text.WriteString(n.Data)
		}
	}
	return strings.Join(strings.Fields(text.String()), " ")
}

func isNoFollow(link *html.Node) bool {
	rel, _ := attribute(link, "rel")
	return slices.ContainsFunc(strings.Fields(strings.ToLower(strings.ReplaceAll(rel, ",", " "))), func(word string) bool {
		return word == "nofollow" || word == "ugc" || word == "sponsored"
	})
}
