// Package report makes the page of a result: one HTML file that opens offline and makes no request.
//
// Names and titles come from strangers. They pass through [nameOf] or [clip], and then html/template.
package report

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"path/filepath"
	"strings"
)

// mostBytes is the limit on a page's size.
const mostBytes = 4_900_000

var (
	//go:embed *.html
	templates embed.FS
	//go:embed style.css
	style string
	//go:embed nodes.js
	script string
)

// A frame is what every page has.
type frame struct {
	Title, Subject string
	// Warning says that the result is not final.
	Warning string
	Figures []fact
	Model   []fact
	// LeftOut says what the page does not show.
	LeftOut []string
}

type fact struct{ Label, Value string }

func newFrame(title string, inputs []string, shortfall error) frame {
	const mostNamed = 3
	var names []string
	for _, input := range inputs[:min(len(inputs), mostNamed)] {
		names = append(names, clip(filepath.Base(input))) // a page that is sent on should not tell of folders
	}
	f := frame{Title: title, Subject: strings.Join(names, ", ")}
	if len(inputs) > mostNamed {
		f.Subject += fmt.Sprintf(" and %d more", len(inputs)-mostNamed)
	}
	if shortfall != nil {
		f.Warning = clip(strings.Join(strings.Fields(shortfall.Error()), " "))
	}
	return f
}

func (f *frame) leaveOut(format string, args ...any) {
	f.LeftOut = append(f.LeftOut, fmt.Sprintf(format, args...))
}

func render(name string, data any) ([]byte, error) {
	hash := sha256.Sum256([]byte(script))
	t, err := template.New(name).Funcs(template.FuncMap{
		"count": count, "percent": percent, "counted": counted,
		"style":  func() template.CSS { return template.CSS(style) },
		"script": func() template.JS { return template.JS(script) },
		"policy": func() string {
			return "default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-" +
				base64.StdEncoding.EncodeToString(hash[:]) + "'"
		},
	}).ParseFS(templates, "*.html")
	if err != nil {
		return nil, err
	}
	var page bytes.Buffer
	err = t.Execute(&page, data)
	return page.Bytes(), err
}
