package crawl

import (
	"slices"
	"strings"

	"github.com/rondo/rondo/crawl/internal/fetch"
	body "github.com/rondo/rondo/crawl/internal/response"
)

func responseOf(r fetch.Record) response {
	return response{
		Status: r.Status, Location: r.Location, Canonical: canonicalIn(r.LinkHeaders),
		NoFollow: slices.ContainsFunc(r.RobotsHeaders, forbidsFollowing), NotHTML: r.ContentType != "" && !body.IsHTML(r.ContentType),
	}
}

// forbidsFollowing reads an X-Robots-Tag. What follows "somebot:" is for that crawler alone.
func forbidsFollowing(header string) bool {
	for rule := range strings.FieldsFuncSeq(strings.ToLower(header), func(c rune) bool { return c == ',' || c == ';' }) {
		name, _, hasValue := strings.Cut(strings.TrimSpace(rule), ":")
		switch {
		case !hasValue && slices.ContainsFunc(strings.Fields(name), func(word string) bool { return word == "nofollow" || word == "none" }):
			return true
		case hasValue && !strings.HasPrefix(name, "max-") && name != "unavailable_after" && !strings.Contains(name, " "):
			return false
		}
	}
	return false
}

// canonicalIn reads Link headers, such as `</a>; rel=next, </b>; rel="canonical"`.
func canonicalIn(headers []string) string {
	for _, header := range headers {
		for _, link := range strings.Split(header, "<")[1:] {
			target, parameters, _ := strings.Cut(link, ">")
			for parameter := range strings.SplitSeq(strings.ToLower(parameters), ";") {
				name, value, _ := strings.Cut(parameter, "=")
				if strings.TrimSpace(name) == "rel" && slices.Contains(strings.Fields(strings.Trim(value, `"', `)), "canonical") {
					return target
				}
			}
		}
	}
	return ""
}
