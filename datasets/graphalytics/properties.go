package graphalytics

import (
	"bytes"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/rondo/rondo/datasets/internal/rows"
	"github.com/rondo/rondo/internal/input"
	"github.com/rondo/rondo/internal/sidefile"
)

// A property is a value and its line, which is 0 if the file lacks it.
type property struct {
	value string
	line  int64
}

// properties is what NAME.properties says of one graph.
type properties struct {
	path                               string // empty if there is no such file
	directed, columns, vertices, edges property
}

// readProperties takes keys of the form graph.NAME.KEY. Files may have been
// renamed, so another NAME will do if it is the only one.
func readProperties(ctx context.Context, path string) (properties, error) {
	if !sidefile.Exists(ctx, path) {
		return properties{}, nil
	}
	file, err := input.Open(ctx, path, nil)
	if err != nil {
		return properties{}, err
	}
	defer file.Close()
	text := rows.NewReader(path, file)
	if err := text.Decode(""); err != nil {
		return properties{}, err
	}
	graphs := map[string]*properties{}
	text.SkipLines(func(line []byte, number int64) bool {
		if end := bytes.IndexAny(line, "=: \t"); end > 0 && line[0] != '#' && line[0] != '!' {
			note(graphs, strings.ToLower(string(line[:end])), property{strings.TrimLeft(string(line[end:]), "=: \t"), number})
		}
		return true
	})
	if _, err := text.TakeLine(); err != nil {
		return properties{}, err
	}

	name := strings.TrimSuffix(filepath.Base(path), ".properties")
	var p properties
	if own := graphs[strings.ToLower(name)]; own != nil {
		p = *own
	} else if len(graphs) > 1 {
		return p, &input.Error{File: path, Fix: "name the .v, .e and .properties files after one of them",
			Err: fmt.Errorf("the file describes %d graphs, and none is called %s", len(graphs), input.Quote(name))}
	} else {
		for _, only := range graphs {
			p = *only
		}
	}
	p.path = path
	if value := strings.ToLower(p.directed.value); p.directed.line > 0 && value != "true" && value != "false" {
		return p, &input.Error{File: path, Line: p.directed.line, Fix: "write true or false",
			Err: fmt.Errorf("%s does not say whether the graph is directed", input.Quote(p.directed.value))}
	}
	return p, nil
}

func note(graphs map[string]*properties, key string, value property) {
	for i, suffix := range []string{".directed", ".edge-properties.names", ".meta.vertices", ".meta.edges"} {
		if name, ok := strings.CutSuffix("."+key, suffix); ok {
			name = strings.TrimPrefix(name, ".graph.")
			if graphs[name] == nil {
				graphs[name] = new(properties)
			}
			p := graphs[name]
			*[]*property{&p.directed, &p.columns, &p.vertices, &p.edges}[i] = value
		}
	}
}

func (p properties) undirected() bool { return strings.EqualFold(p.directed.value, "false") }

func (p properties) describe() string {
	switch {
	case p.path == "":
		return "Graphalytics with no properties file, so directed"
	case p.undirected():
		return "Graphalytics, undirected"
	}
	return "Graphalytics, directed"
}

// weightColumn counts from 1. It returns 0 for no weights.
func (p properties) weightColumn(edgePath, flag string) (int, error) {
	names := []string{"weight"}
	if p.columns.line > 0 {
		names = strings.Fields(strings.ReplaceAll(p.columns.value, ",", " "))
	}
	if at := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, flag) }); at >= 0 {
		return 3 + at, nil
	}
	if column, _ := strconv.Atoi(flag); flag == "" || column >= 3 {
		return column, nil
	}
	return 0, rows.BadOption(edgePath, "give one of those, or a column's number from 3",
		"--weight %s: the edges' properties are %s", input.Quote(flag), input.Quote(strings.Join(names, ", ")))
}

// warnings compares the properties with what was read.
func (p properties) warnings(vertices, edges int64) (warnings []string) {
	warn := func(line int64, format string, args ...any) {
		warnings = append(warnings, (&input.Error{File: p.path, Line: line, Err: fmt.Errorf(format, args...)}).Error())
	}
	if p.path != "" && p.directed.line == 0 {
		warn(0, `no line such as "graph.NAME.directed = true" says whether the graph is directed; it was taken to be`)
	}
	compare := func(what string, stated property, read int64) {
		if stated.line > 0 && stated.value != strconv.FormatInt(read, 10) {
			warn(stated.line, "the count of %s is %s, but their file has %d; it may be cut short or edited", what, input.Quote(stated.value), read)
		}
	}
	compare("vertices", p.vertices, vertices)
	compare("edges", p.edges, edges)
	return warnings
}
