package output

import (
	"os"
	"path/filepath"
	"strings"
)

// Same reports whether two paths name one file or folder, now or once it is made.
func Same(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	if errA != nil || errB != nil {
		return resolve(a) == resolve(b)
	}
	return (infoA.Mode().IsRegular() || infoA.IsDir()) && os.SameFile(infoA, infoB)
}

// Inside reports whether path, which need not exist, lies under the folder dir.
func Inside(dir, path string) bool {
	return strings.HasPrefix(resolve(path), resolve(dir)+string(filepath.Separator))
}

// resolve follows links as far as the path exists.
func resolve(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	if dir, err := filepath.EvalSymlinks(filepath.Dir(path)); err == nil {
		return filepath.Join(dir, filepath.Base(path))
	}
	return path
}
