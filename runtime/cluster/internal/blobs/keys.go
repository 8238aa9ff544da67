package blobs

import (
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rondo/rondo/internal/files"
)

const jobsFolder = "rondo-jobs"

// JobKey returns the folder of a job's own data.
func (s *Store) JobKey(id string) string { return s.jobsKey() + "/" + id }

func (s *Store) jobsKey() string { return path.Join(s.address.path, jobsFolder) }

// KeyOf returns the key of a path or URL in the store's folder or bucket. Any
// other local place is not inside. Another bucket is an error, and so is a
// place that lies in the jobs' own data or holds it.
func (s *Store) KeyOf(pathOrURL string) (key string, inside bool, err error) {
	place, err := parsePlace(pathOrURL)
	switch {
	case err != nil || pathOrURL == "-":
		return "", false, err
	case files.IsURL(pathOrURL) && strings.Contains(pathOrURL, "?"):
		// They would hide the name's extension from readers, and might hold a secret.
		return "", false, badURL("only --store takes parameters; leave out the ? and what follows it in an input or an output")
	case place.bucket == "" && s.address.bucket != "":
		return "", false, nil
	case place.bucket == "":
		key, err = filepath.Rel(resolve(s.address.folder), resolve(place.folder))
		if err != nil || !filepath.IsLocal(key) {
			return "", false, nil
		}
		key = filepath.ToSlash(key)
	case place.bucket != s.address.bucket:
		return "", false, badURL("the bucket %s is not part of the store %s; copy the data there, or give a --store in that bucket", place.bucket, s)
	default:
		key = path.Clean(place.path)
	}
	if key == "." || s.touchesJobs(key) {
		return "", false, badURL("%s holds or lies in %s, where jobs keep their own data until they end; use another folder of the store", pathOrURL, jobsFolder)
	}
	if err := s.CheckKey(key, ""); err != nil {
		return "", false, badURL("%v; give %s another name", err, pathOrURL)
	}
	return key, true, nil
}

// Holds says whether a path lies in a folder, once their links are followed.
func Holds(folder, path string) bool {
	folder, errFolder := filepath.Abs(folder)
	path, errPath := filepath.Abs(path)
	below, err := filepath.Rel(resolve(folder), resolve(path))
	return errors.Join(errFolder, errPath, err) == nil && filepath.IsLocal(below)
}

// Is says whether a URL names this store, whatever its parameters.
func (s *Store) Is(url string) bool {
	a, err := parsePlace(url)
	return err == nil && a.bucket == s.address.bucket && a.path == s.address.path && resolve(a.folder) == resolve(s.address.folder)
}

// resolve follows the links in as much of an absolute path as exists.
func resolve(name string) string {
	if actual, err := filepath.EvalSymlinks(name); err == nil {
		return actual
	}
	if dir := filepath.Dir(name); dir != name {
		return filepath.Join(resolve(dir), filepath.Base(name))
	}
	return name
}

// CheckKey refuses a key that leaves the store, or reaches the data of any job but this one.
func (s *Store) CheckKey(key, jobID string) error {
	if err := checkInside(key); err != nil {
		return err
	}
	if strings.Contains(key, `\`) {
		return fmt.Errorf("the key %q has a backslash", key)
	}
	own := !strings.Contains(jobID, "/") && isWithin(key, s.JobKey(jobID))
	if !own && s.touchesJobs(key) {
		return fmt.Errorf("the key %q reaches another job's data", key)
	}
	return nil
}

// touchesJobs also knows the jobs of other stores in the bucket, and file systems that ignore case.
func (s *Store) touchesJobs(key string) bool {
	return isWithin(s.jobsKey(), key) || slices.Contains(strings.Split(strings.ToLower(key), "/"), jobsFolder)
}

func isWithin(key, tree string) bool { return strings.HasPrefix(key+"/", tree+"/") }

// checkInside allows all that a file's name may hold, which is more than [fs.ValidPath] does.
func checkInside(key string) error {
	if key == "." || key != path.Clean(key) || !filepath.IsLocal(key) || strings.Contains(key, "\x00") {
		return fmt.Errorf("the key %q is not a plain path inside the store", key)
	}
	return nil
}
