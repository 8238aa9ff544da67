package files

import (
	"net/url"
	"path"
	"path/filepath"
	"strings"
)

// IsURL reports whether a name starts with a scheme and "://".
func IsURL(name string) bool {
	scheme, _ := cutScheme(name)
	return scheme != ""
}

// cutScheme leaves the "://" with the scheme. One letter is a drive, and no scheme.
func cutScheme(name string) (scheme, rest string) {
	rest = strings.TrimLeftFunc(name, func(r rune) bool { return 'a' <= r|0x20 && r|0x20 <= 'z' || '0' <= r && r <= '9' })
	if len(name)-len(rest) < 2 || !strings.HasPrefix(rest, "://") {
		return "", name
	}
	rest = rest[len("://"):]
	return name[:len(name)-len(rest)], rest
}

// Join is [filepath.Join], but keeps the "//" of a URL.
func Join(dir, name string) string {
	if scheme, rest := cutScheme(dir); scheme != "" {
		return scheme + path.Join(rest, name)
	}
	return filepath.Join(dir, name)
}

// Clean is [filepath.Clean], but keeps the "//" of a URL.
func Clean(name string) string { return Join(name, "") }

// Dir is [filepath.Dir], but keeps the "//" of a URL.
func Dir(name string) string {
	if scheme, rest := cutScheme(name); scheme != "" {
		return scheme + path.Dir(rest)
	}
	return filepath.Dir(name)
}

// IsStoreURL reports whether a name is of a kind that a cluster's store may have.
func IsStoreURL(name string) bool {
	scheme, _ := cutScheme(name)
	return strings.EqualFold(scheme, "file://") || strings.EqualFold(scheme, "s3://")
}

// PathOf returns the path of a name on this machine, which a file:// URL has too.
func PathOf(name string) (_ string, local bool) {
	scheme, rest := cutScheme(name)
	host, below, _ := strings.Cut(rest, "/")
	if !strings.EqualFold(scheme, "file://") || host != "" && host != "localhost" || rest == "" {
		return name, scheme == ""
	}
	if unescaped, err := url.PathUnescape(below); err == nil {
		below = unescaped
	}
	if filepath.VolumeName(below) == "" {
		below = "/" + below
	}
	return filepath.Clean(below), true
}
