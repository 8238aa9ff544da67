package address

import "bytes"

// appendPath adds a relative path to a url that ends in a slash. No ".." climbs
// above the slash at root.
func appendPath(url []byte, root int, path string) []byte {
	for path != "" {
		end := endsSegment.index(path)
		switch segment := path[:end]; countDots(segment) {
		case 1:
		case 2:
			if last := len(url) - 1; last > root {
				url = url[:bytes.LastIndexByte(url[:last], '/')+1]
			}
		default:
			url = escapedInPath.appendEscaped(url, segment)
			if end < len(path) {
				url = append(url, '/')
			}
		}
		path = path[min(end+1, len(path)):]
	}
	return url
}

// countDots returns the number of dots, plain or escaped, in a segment that has nothing else.
func countDots(segment string) int {
	dots := 0
	for ; segment != ""; dots++ {
		switch {
		case segment[0] == '.':
			segment = segment[1:]
		case len(segment) >= 3 && segment[:2] == "%2" && segment[2]|0x20 == 'e':
			segment = segment[3:]
		default:
			return 0
		}
	}
	return dots
}
