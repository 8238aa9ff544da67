package files

import (
	"context"
	"encoding/json"
	"fmt"
)

// A Scan reads all over a file to learn a little about it, such as where to cut it.
// If the file lies across a slow link, it is a process beside the file that reads.
type Scan[Question, Answer any] struct {
	name string
	run  func(ctx context.Context, path string, q Question) (Answer, error)
}

// scans is filled before main starts, and alike in all processes of a program.
var scans = map[string]func(ctx context.Context, path string, question []byte) ([]byte, error){}

// NewScan is for a package's variable. Question and Answer travel as JSON.
func NewScan[Question, Answer any](name string, run func(context.Context, string, Question) (Answer, error)) Scan[Question, Answer] {
	scans[name] = func(ctx context.Context, path string, question []byte) ([]byte, error) {
		var q Question
		if err := json.Unmarshal(question, &q); err != nil {
			return nil, err
		}
		answer, err := run(ctx, path, q)
		if err != nil {
			return nil, err
		}
		return json.Marshal(answer)
	}
	return Scan[Question, Answer]{name, run}
}

// A farFile has [AnswerScan] called where it lies.
type farFile interface {
	Scan(name string, question []byte) (answer []byte, err error)
}

// Of runs a scan that has failed far away again here, for an error in the user's own names.
func (s Scan[Question, Answer]) Of(ctx context.Context, path string, q Question) (answer Answer, _ error) {
	file, err := Open(ctx, path)
	if err != nil {
		return answer, err
	}
	defer file.Close()
	if far, is := file.(farFile); is {
		text, err := json.Marshal(q)
		if err == nil {
			text, err = far.Scan(s.name, text)
		}
		if err == nil {
			err = json.Unmarshal(text, &answer)
			return answer, err
		}
	}
	return s.run(ctx, path, q)
}

// AnswerScan runs the scan of that name.
func AnswerScan(ctx context.Context, name, path string, question []byte) ([]byte, error) {
	if run := scans[name]; run != nil {
		return run(ctx, path, question)
	}
	return nil, fmt.Errorf("there is no scan %q", name)
}
