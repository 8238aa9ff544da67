package checkpoint

import (
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"
)

// Options are for a [Keeper]. All but Name may be left out.
type Options struct {
	// Name is what messages call the storage.
	Name  string
	Every Interval
	// Settings are the run's, as they are when a job begins.
	Settings func() Facts
	// Defaults stand in for settings that are newer than a checkpoint.
	Defaults Facts
	Warn     func(message string)
}

// A Keeper has the checkpoints of one run, whose jobs come one after another.
type Keeper struct {
	options Options
	storage Storage
	pace    pace
	// busy is held from Begin to End.
	busy     sync.Mutex
	jobsDone int
	closed   bool

	places   []place // ascending
	partials []string
	account  Account
}

// An Account is what a keeper has done.
type Account struct {
	// ResumedFrom is the round of the last job that was resumed, or 0.
	ResumedFrom int
	// Latest is the round of the last checkpoint that was written or resumed, or 0.
	Latest  int
	Written int
	// Spent is on writing, and on the identity of the jobs.
	Spent time.Duration
}

// Open locks a folder, and reads what it holds.
func Open(dir string, o Options) (*Keeper, error) {
	storage, err := Lock(dir)
	if err != nil {
		return nil, err
	}
	o.Name = dir
	return New(storage, o)
}

// New takes over the closing of a storage. It changes nothing there.
func New(storage Storage, o Options) (*Keeper, error) {
	if o.Warn == nil {
		o.Warn = func(message string) { slog.Warn(message) }
	}
	now := time.Now()
	k := &Keeper{options: o, storage: storage, pace: pace{Interval: o.Every, began: now, last: now}}
	if err := k.survey(); err != nil {
		return nil, errors.Join(err, storage.Close())
	}
	return k, nil
}

func (k *Keeper) survey() error {
	names, err := k.storage.List()
	if err != nil {
		return fmt.Errorf("cannot read the checkpoints in %s: %w", k.options.Name, bare(err))
	}
	for _, name := range names {
		whole, partial := strings.CutSuffix(name, partialSuffix)
		switch p, ours := placeOf(whole); {
		case ours && partial:
			k.partials = append(k.partials, name)
		case ours:
			k.places = append(k.places, p)
		}
	}
	slices.SortFunc(k.places, comparePlaces)
	return k.Expect(nil)
}

// Expect refuses now, before any job has its input, checkpoints that differ in
// one of these settings.
func (k *Keeper) Expect(settings Facts) error {
	for _, p := range k.places {
		_, err := k.read(p, func(f *File) (damage, err error) {
			then := k.identityOf(f)[0]
			maps.DeleteFunc(then, func(name, _ string) bool { _, known := settings[name]; return !known })
			return nil, k.compare([]Facts{then}, []Facts{settings})
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// read tells damage, which the checkpoint before can make good, from any other error.
func (k *Keeper) read(p place, use func(*File) (damage, err error)) (damage, err error) {
	source, size, err := k.storage.Open(p.name())
	if err != nil {
		return nil, fmt.Errorf("cannot read the checkpoint %s: %w", k.path(p.name()), bare(err))
	}
	defer source.Close()
	switch f, err := Read(source, size); {
	case errors.Is(err, errNewer):
		return nil, fmt.Errorf("cannot read the checkpoint %s: %w; use that release, or give another folder", k.path(p.name()), err)
	case err != nil:
		return err, nil
	case f.place != p:
		return errors.New("it has another's name"), nil
	default:
		return use(f)
	}
}

func (k *Keeper) path(name string) string { return filepath.Join(k.options.Name, name) }

// identityOf has the run's settings as its first group.
func (k *Keeper) identityOf(f *File) []Facts {
	settings := Facts{}
	maps.Copy(settings, k.options.Defaults)
	maps.Copy(settings, group(f.identity, 0))
	return append([]Facts{settings}, f.identity[min(1, len(f.identity)):]...)
}

func (k *Keeper) compare(then, now []Facts) error {
	lines := differences(then, now)
	if lines == nil {
		return nil
	}
	return fmt.Errorf("%s has a checkpoint %w:\n  %s\nto resume, run as before; to start afresh, give another folder or remove this one", k.options.Name, ErrMismatch, strings.Join(lines, "\n  "))
}

// remove only warns, since a file too many harms no resume.
func (k *Keeper) remove(name string) {
	if err := k.storage.Remove(name); err != nil {
		k.options.Warn(fmt.Sprintf("cannot remove %s: %v", k.path(name), bare(err)))
	}
}

// Account must not be called during a job.
func (k *Keeper) Account() Account {
	k.account.Spent = k.pace.spent
	return k.account
}

// Close waits for any job, and lets another run use the storage. It may be called again.
func (k *Keeper) Close() error {
	k.busy.Lock()
	defer k.busy.Unlock()
	if k.closed {
		return nil
	}
	k.closed = true
	return k.storage.Close()
}
