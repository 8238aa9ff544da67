package runtime

import (
	"log/slog"
	"maps"
	"sync"
	"time"
)

// A meter keeps a run's counters, and reports on it. Tasks count straight into
// it, since one that fails takes the job and all of its counters with it.
type meter struct {
	Local
	job *Job

	mu       sync.Mutex
	counters map[string]int64
	skipped  int64

	round      int
	stage      *Stage
	done, work int64 // in bytes of splits, or else in tasks
	reported   time.Time
}

const (
	reportEvery    = 100 * time.Millisecond
	skippedRecords = "skipped_records"
)

func (m *meter) startStage(round int, stage *Stage, tasks int) {
	m.round, m.stage, m.done, m.work = round, stage, 0, 0
	if len(stage.Splits) == 0 {
		m.work = int64(tasks)
	}
	for _, size := range stage.Splits {
		m.work += size
	}
}

func (m *meter) Count(name string, n int64) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.count(name, n)
	m.reportStage()
}

func (m *meter) count(name string, n int64) {
	if m.counters == nil {
		m.counters = map[string]int64{}
	}
	m.counters[name] += n
}

func (m *meter) Advance(bytes int64) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.done += bytes
	m.reportStage()
}

func (m *meter) endTask() {
	if m.stage.Name != "" && len(m.stage.Splits) == 0 {
		m.Advance(1)
	}
}

func (m *meter) Skip(fault error) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.skipped >= m.SkipBad {
		return badRecord{fault}
	}
	m.skipped++
	m.count(skippedRecords, 1)
	if m.Skipped == nil {
		slog.Warn("skipped a bad record", "job", m.job.name(), "fault", fault)
	} else {
		m.Skipped(fault)
	}
	return nil
}

// A badRecord reads as its fault does.
type badRecord struct{ error }

func (b badRecord) Unwrap() []error { return []error{b.error, ErrBadRecord} }

func (m *meter) reportStage() {
	if m.Observe == nil || m.stage.Name == "" || time.Since(m.reported) < reportEvery {
		return
	}
	event := Event{Job: m.job.name(), Round: m.round, Stage: m.stage.Name, Counters: maps.Clone(m.counters)}
	if m.done <= m.work && m.work > 0 {
		event.Done = float64(m.done) / float64(m.work)
	}
	m.reported = time.Now()
	m.Observe(event)
}

func (m *meter) endRound(round int, global []byte) {
	if m.Observe == nil {
		return
	}
	event := Event{Job: m.job.name(), Round: round, Counters: maps.Clone(m.counters)}
	if m.job.Progress != nil {
		event.Progress = m.job.Progress(global)
	}
	m.Observe(event)
}
