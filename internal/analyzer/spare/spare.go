// Package spare puts to use the cores that the evaluator, which runs on one, leaves idle.
package spare

import (
	"runtime"
	"sync"
)

// A Queue does work ahead of its need, in the order given, on all cores but one. A job may never
// run, so whoever needs its result must be able to compute that too, as with a [sync.Once].
// The zero value is ready for use.
type Queue struct {
	mu      sync.Mutex
	jobs    []func()
	workers int
	running sync.WaitGroup
}

// Add puts a job at the end of the queue.
func (q *Queue) Add(job func()) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.jobs = append(q.jobs, job); q.workers < runtime.GOMAXPROCS(0)-1 {
		q.workers++
		q.running.Go(q.work)
	}
}

// Stop drops the jobs that have not started, and waits for the others.
func (q *Queue) Stop() {
	q.mu.Lock()
	q.jobs = nil
	q.mu.Unlock()
	q.running.Wait()
}

func (q *Queue) work() {
	for job := q.next(); job != nil; job = q.next() {
		job()
	}
}

// next takes the first job. If there is none, it returns nil, and the worker that asked must end.
func (q *Queue) next() (job func()) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.jobs) == 0 {
		q.workers--
		return nil
	}
	job, q.jobs[0] = q.jobs[0], nil
	q.jobs = q.jobs[1:]
	return job
}
