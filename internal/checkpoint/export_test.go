package checkpoint

import "bytes"

// Tamper changes a byte of a sound file's parts, and mends the checksums. It returns any other file as it is.
func Tamper(content []byte, at int, change byte) []byte {
	f, err := Read(bytes.NewReader(content), int64(len(content)))
	if err != nil || len(f.parts) == 0 {
		return content
	}
	changed := bytes.Clone(content)
	changed[at%len(changed)] ^= change
	var out bytes.Buffer
	_, _ = f.write(&out, func(w *Writer) error {
		for _, p := range f.parts {
			_, _ = w.out.Write(changed[p.offset:][:p.size])
			_ = w.EndPart()
		}
		return nil
	})
	return out.Bytes()
}
