// Package snap fetches graphs by name from the Stanford Large Network Dataset
// Collection, and keeps them in a cache. See [Citation].
//
// To open one, give "snap:NAME" to the datasets package, which also applies
// the graph's direction.
//
// Two environment variables apply:
//
//	RONDO_CACHE        the cache folder; by default rondo under [os.UserCacheDir]
//	RONDO_SNAP_MIRROR  a URL to use in place of https://snap.stanford.edu/data
package snap
