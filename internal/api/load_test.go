package api

import (
	"errors"
	"fmt"
	"go/ast"
	"go/build"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"slices"
	"strings"
	"sync"
)

const module = "github.com/rondo/rondo/"

// outside are the only other packages that the API may depend on. A type of
// theirs in a signature ties Rondo to that package's major version for good.
var outside = []string{
	"context", "errors", "fmt", "io", "iter", "sync", "sync/atomic", "time",
	"github.com/apache/arrow/go/v15/arrow", "github.com/spf13/pflag",
	"gonum.org/v1/gonum/graph", "gonum.org/v1/gonum/graph/multi", "gonum.org/v1/gonum/graph/simple", "gonum.org/v1/gonum/mat",
}

// importOutside reads this machine's compiled packages, whose API is the same everywhere.
var importOutside = sync.OnceValues(func() (types.Importer, error) {
	list := exec.Command("go", append([]string{"list", "-export", "-f", "{{.Export}}"}, outside...)...)
	list.Stderr = os.Stderr
	out, err := list.Output()
	compiled := strings.Split(strings.TrimSpace(string(out)), "\n")
	return importer.ForCompiler(token.NewFileSet(), "gc", func(name string) (io.ReadCloser, error) {
		if at := slices.Index(outside, name); at >= 0 {
			return os.Open(compiled[at])
		}
		return nil, errors.ErrUnsupported
	}), err
})

// A tree is the module's source. Only declarations are checked, so no platform needs a build.
type tree struct {
	fs.FS
	positions *token.FileSet
	parsed    map[string]*ast.File
}

func newTree(source fs.FS) *tree { return &tree{source, token.NewFileSet(), map[string]*ast.File{}} }

func isInternal(dir string) bool { return slices.Contains(strings.Split(dir, "/"), "internal") }

// A platform is one build of a tree.
type platform struct {
	*tree
	target   build.Context
	outside  types.Importer
	packages map[string]*types.Package
}

// publicPackages returns those that another module can import.
func (t *tree) publicPackages(system, processor string) (public []*types.Package, err error) {
	p := &platform{tree: t, packages: map[string]*types.Package{}, target: build.Context{
		GOOS: system, GOARCH: processor, Compiler: "gc", ReleaseTags: build.Default.ReleaseTags,
		JoinPath: path.Join, OpenFile: func(name string) (io.ReadCloser, error) { return t.Open(name) },
	}}
	if p.outside, err = importOutside(); err != nil {
		return nil, err
	}
	err = fs.WalkDir(t, ".", func(dir string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return err
		}
		_, noModule := fs.Stat(t, dir+"/go.mod")
		if name := entry.Name(); dir != "." && (noModule == nil || name == "internal" || name == "testdata" || name[0] == '.') {
			return fs.SkipDir
		}
		files, err := p.filesIn(dir)
		if err == nil && len(files) > 0 && files[0].Name.Name != "main" {
			var pkg *types.Package
			pkg, err = p.Import(module + dir)
			public = append(public, pkg)
		}
		return err
	})
	return public, err
}

func (p *platform) filesIn(dir string) (files []*ast.File, _ error) {
	names, err := fs.Glob(p.FS, path.Join(dir, "*.go"))
	if err != nil {
		return nil, err
	}
	for _, name := range slices.DeleteFunc(names, func(name string) bool { return strings.HasSuffix(name, "_test.go") }) {
		if built, err := p.target.MatchFile(dir, path.Base(name)); err != nil {
			return nil, err
		} else if !built {
			continue
		}
		if p.parsed[name] == nil {
			text, err := fs.ReadFile(p.FS, name)
			if err == nil {
				p.parsed[name], err = parser.ParseFile(p.positions, name, text, parser.SkipObjectResolution)
			}
			if err != nil {
				return nil, err
			}
		}
		files = append(files, p.parsed[name])
	}
	return files, nil
}

// Import leaves invalid whatever comes from a package that is not among those outside.
func (p *platform) Import(name string) (*types.Package, error) {
	dir, own := strings.CutPrefix(name, module)
	if !own {
		return p.outside.Import(name)
	}
	if p.packages[name] == nil {
		files, err := p.filesIn(dir)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", dir, err)
		}
		config := types.Config{Importer: p, IgnoreFuncBodies: true, Error: func(error) {}}
		p.packages[name], _ = config.Check(name, p.positions, files, nil) // the compiler reports real errors
	}
	return p.packages[name], nil
}
