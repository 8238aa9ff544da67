package replica

import (
	"context"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/rondo/rondo/internal/files"
	"github.com/rondo/rondo/internal/sidefile"
	"github.com/rondo/rondo/runtime/cluster/internal/blobs"
	"github.com/rondo/rondo/runtime/cluster/internal/gateway"
	"github.com/rondo/rondo/runtime/cluster/internal/jobdir"
)

// A siteInput is a file or a folder that one site holds.
type siteInput struct {
	// name is the program's for it. Its site finds it by a path or a URL, or by a key if it was submitted.
	name, path, key string
	site            int
	// listed is false for one that is only read beside another, and need not exist.
	listed bool
}

// siteInputs are the same on every worker.
type siteInputs struct {
	all    []siteInput
	byName map[string]int
}

func inputsOf(request jobdir.Request) siteInputs {
	in := siteInputs{byName: map[string]int{}}
	add := func(input siteInput) {
		if _, known := in.byName[files.Clean(input.name)]; !known {
			in.byName[input.name], in.byName[files.Clean(input.name)] = len(in.all), len(in.all)
			in.all = append(in.all, input)
		}
	}
	for site, names := range request.Layout.Names() {
		for i, name := range names {
			add(siteInput{name: name, path: request.Layout.Sites[site].Inputs[i], site: site, listed: true})
		}
	}
	for _, name := range slices.Sorted(maps.Keys(request.Inputs)) {
		add(siteInput{name: name, key: request.Inputs[name], site: request.Layout.Output})
	}
	for _, input := range in.all {
		for _, path := range sidefile.Candidates(input.path) {
			add(siteInput{name: strings.TrimSuffix(input.name, input.path) + path, path: path, site: input.site})
		}
	}
	return in
}

// find returns the input that a split's name starts with.
func (in siteInputs) find(name string) (number int, found bool) {
	for {
		if number, found = in.byName[name]; found {
			return number, true
		}
		end := strings.LastIndexAny(name, `/\:, `)
		if end < 0 {
			return 0, false
		}
		name = name[:end]
	}
}

// mountInputs gives the program all sites' inputs, and other sites this one's.
func (r *Replica) mountInputs() (all files.System, _ error) {
	if r.links == nil {
		return r.setup.Dir.Mount(r.Request.Inputs), nil
	}
	r.inputs = inputsOf(r.Request)
	dir := r.setup.Dir
	places, exports := map[string]blobs.Place{}, map[string]blobs.Place{jobExport: dir.Place(dir.JobKey(dir.ID))}
	for number, input := range r.inputs.all {
		export := fmt.Sprint("input-", number)
		if input.site != r.site() {
			places[input.name] = blobs.Place{In: farInput{r.links[input.site].Tree(export, input.name, true), r, number}, Name: "."}
		} else if place, err := r.ownInput(input); err == nil {
			places[input.name], exports[export] = place, place
		} else if input.listed {
			return nil, fmt.Errorf("the site %s cannot offer %s: %w", r.links[input.site].Name, input.path, err)
		}
	}
	r.exports = blobs.Mount(exports)
	return blobs.Mount(places), nil
}

func (r *Replica) ownInput(input siteInput) (blobs.Place, error) {
	dir := r.setup.Dir
	if input.key != "" {
		return dir.Place(input.key), dir.CheckKey(input.key, dir.ID)
	}
	key, inside, err := dir.KeyOf(input.path)
	path, local := files.PathOf(input.path)
	switch {
	case err != nil || inside && !local:
		return dir.Place(key), err
	case !inside && r.setup.Offers != nil && !slices.ContainsFunc(r.setup.Offers, func(folder string) bool { return blobs.Holds(folder, path) }):
		return blobs.Place{}, fmt.Errorf("its worker was started with --offer %s", strings.Join(r.setup.Offers, ", "))
	}
	return blobs.Place{In: files.Of(context.Background()), Name: filepath.Clean(path)}, nil
}

// A farInput is read from this site's store, once it has been pushed here.
type farInput struct {
	*gateway.Tree
	replica *Replica
	number  int
}

func (in farInput) Open(ctx context.Context, name string) (files.File, error) {
	r := in.replica
	attempt := r.placement().Pushed[in.number]
	if attempt == 0 || r.siteOf(attempt) != r.site() {
		return in.Tree.Open(ctx, name)
	}
	info, err := in.Stat(ctx, name)
	if err != nil {
		return nil, err
	}
	file, err := r.mount(pushedFile, attempt, pushedKey(attempt, in.number)).Open(ctx, pushedFile+"/"+name)
	if err != nil {
		return nil, err
	}
	return pushedCopy{file, info}, nil
}

func pushedKey(attempt, input int) string {
	return fmt.Sprintf("%s/%s-%d", jobdir.Attempt(attempt), pushedFile, input)
}

// A pushedCopy passes for its original, by which the splits were cut.
type pushedCopy struct {
	files.File
	info fs.FileInfo
}

func (c pushedCopy) Stat() (fs.FileInfo, error) { return c.info, nil }

// CheckInputs names the site of one that cannot be read.
func (r *Replica) CheckInputs(ctx context.Context) error {
	const atOnce = 16
	var group errgroup.Group
	group.SetLimit(atOnce)
	errs := make([]error, len(r.inputs.all))
	for i, input := range r.inputs.all {
		if input.listed {
			group.Go(func() error {
				_, errs[i] = files.Stat(ctx, input.name)
				return nil
			})
		}
	}
	_ = group.Wait() // errs are in a fixed order
	if at := slices.IndexFunc(errs, func(err error) bool { return err != nil }); at >= 0 {
		return fmt.Errorf("the site %s: %w", r.links[r.inputs.all[at].site].Name, errs[at])
	}
	return nil
}
