package spare_test

import (
	"runtime"
	"slices"
	"testing"
	"testing/synctest"

	"github.com/tfreg/tfreg/internal/analyzer/spare"
)

func withCores(t *testing.T, n int) {
	before := runtime.GOMAXPROCS(n)
	t.Cleanup(func() { runtime.GOMAXPROCS(before) })
}

func TestJobsRunInOrderAlsoAfterAPause(t *testing.T) {
	withCores(t, 2)
	synctest.Test(t, func(t *testing.T) {
		var q spare.Queue
		var done []int
		for i := range 6 {
			if q.Add(func() { done = append(done, i) }); i%3 == 2 {
				synctest.Wait()
			}
		}
		if !slices.Equal(done, []int{0, 1, 2, 3, 4, 5}) {
			t.Errorf("the jobs that ran are %v", done)
		}
	})
}

func TestStopWaitsForTheRunningJobAndDropsTheRest(t *testing.T) {
	withCores(t, 2)
	synctest.Test(t, func(t *testing.T) {
		var q spare.Queue
		var done []string
		release := make(chan bool)
		q.Add(func() { <-release; done = append(done, "running") })
		q.Add(func() { done = append(done, "waiting") })
		synctest.Wait()
		go func() { q.Stop(); done = append(done, "stop") }()
		synctest.Wait()
		close(release)
		synctest.Wait()
		if !slices.Equal(done, []string{"running", "stop"}) {
			t.Errorf("what ended is %v", done)
		}
	})
}

func TestOneCoreIsNotSpare(t *testing.T) {
	withCores(t, 1)
	synctest.Test(t, func(t *testing.T) {
		var q spare.Queue
		q.Add(func() { t.Error("a job ran") })
		synctest.Wait()
		q.Stop()
	})
}
