// Package lines reads text files as the input of a key/value job.
//
//	counts, err := job.Run(ctx, lines.Of("a.txt", "b.txt.gz", "folder"), nil)
//
// A large plain file is cut into splits, and small files share one. A
// compressed file or a pipe is one split, so it is read by one thread.
//
// A line may share its memory with those around it. What a job emits is copied,
// but code that stores a line anywhere else should store a [strings.Clone].
package lines
