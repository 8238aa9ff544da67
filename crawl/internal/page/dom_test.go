package page

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
)

// readDOM is the slow checker: it walks the tree that x/net/html builds. It lists
// a link once for each clone, and leaves anchors as they are.
func readDOM(doc string) (Content, error) {
	root, err := html.ParseWithOptions(strings.NewReader(doc), html.ParseOptionEnableScripting(false))
	if err != nil {
		return Content{}, err
	}
	var w domWalk
	w.visit(root, -1)
	return w.Content, nil
}

type domWalk struct{ findings }

func (w *domWalk) visit(n *html.Node, link int) {
	switch {
	case n.Type == html.TextNode && link >= 0 && isShown(n.Parent):
		w.Links[link].Anchor += n.Data
	case n.Type != html.ElementNode:
	case n.Data == "a":
		link = w.addLink(n)
	case n.Namespace != "":
	case n.Data == "template":
		return
	default:
		w.visitHTML(n)
	}
	for child := range n.ChildNodes() {
		w.visit(child, link)
	}
}

func (w *domWalk) visitHTML(n *html.Node) {
	href, hasHref := attribute(n, "href")
	switch {
	case n.Data == "area":
		w.addLink(n)
	case n.Data == "base" && hasHref && !w.hasBase:
		w.hasBase, w.Base = true, href
	case n.Data == "link" && hasHref && !w.hasCanonical && hasRel(n, "canonical"):
		w.hasCanonical, w.Canonical = true, href
	case n.Data == "title" && !w.hasTitle:
		w.hasTitle = true
		if n.FirstChild != nil {
			w.Title = strings.Join(words(n.FirstChild.Data), " ")
		}
	}
}

func (w *domWalk) addLink(n *html.Node) int {
	href, found := attribute(n, "href")
	if !found {
		return -1
	}
	rel, _ := attribute(n, "rel")
	noFollow := slices.ContainsFunc(words(strings.ToLower(strings.ReplaceAll(rel, ",", " "))), func(word string) bool {
		return word == "nofollow" || word == "ugc" || word == "sponsored"
	})
	w.Links = append(w.Links, Link{Href: href, NoFollow: noFollow})
	return len(w.Links) - 1
}

func isShown(n *html.Node) bool {
	switch n.Data {
	case "script", "style":
		return false
	case "iframe", "noembed", "noframes", "plaintext", "textarea", "title", "xmp":
		return n.Namespace != ""
	}
	return true
}

func attribute(n *html.Node, name string) (string, bool) {
	for _, a := range n.Attr {
		if a.Key == name && a.Namespace == "" {
			return a.Val, true
		}
	}
	return "", false
}

func hasRel(n *html.Node, keyword string) bool {
	rel, _ := attribute(n, "rel")
	return slices.Contains(words(strings.ToLower(rel)), keyword)
}

func words(s string) []string {
	return strings.FieldsFunc(s, func(c rune) bool { return strings.ContainsRune(whiteSpace, c) })
}
