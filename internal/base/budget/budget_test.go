package budget_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/vuelex/vuelex/internal/base/budget"
	"github.com/vuelex/vuelex/internal/base/slab"
	"github.com/vuelex/vuelex/tree"
)

func inStage(limits tree.Limits, work func(tree.Limits, *budget.Account)) (err error) {
	var meter budget.Meter
	stage := meter.Begin(budget.In(&limits), limits.MemoryBytes)
	defer stage.End(&err)
	work(limits, stage.Account)
	return nil
}

func TestStagesShareOneAccount(t *testing.T) {
	spend := func(_ tree.Limits, a *budget.Account) { a.Spend(600) }
	var first, second error
	outer := inStage(tree.Limits{MemoryBytes: 1024}, func(limits tree.Limits, _ *budget.Account) {
		first, second = inStage(limits, spend), inStage(limits.WithDefaults(), spend)
	})
	if outer != nil || first != nil || !errors.Is(second, tree.ErrLimit) || !strings.Contains(second.Error(), "1 KiB") {
		t.Errorf("got %v, %v and %v; want only the last refused", outer, first, second)
	}
}

func TestAnAccountEndsWithItsFirstStage(t *testing.T) {
	var (
		kept    tree.Limits
		account *budget.Account
	)
	_ = inStage(tree.Limits{MemoryBytes: 1000}, func(limits tree.Limits, a *budget.Account) { kept, account = limits, a })
	account.Spend(2000)
	if err := inStage(kept, func(_ tree.Limits, a *budget.Account) { a.Spend(1000) }); err != nil {
		t.Error(err)
	}
}

func TestOtherPanicsPass(t *testing.T) {
	defer func() {
		if got := recover(); got != "other" {
			t.Errorf("recovered %v", got)
		}
	}()
	_ = inStage(tree.Limits{MemoryBytes: 1}, func(tree.Limits, *budget.Account) { panic("other") })
}

func TestWaitPast(t *testing.T) {
	var waitedAt []int64
	err := inStage(tree.Limits{MemoryBytes: 100}, func(_ tree.Limits, a *budget.Account) {
		a.WaitPast(25, func() { waitedAt = append(waitedAt, a.Spent()) })
		for range 10 {
			a.Spend(10)
		}
	})
	if err != nil || len(waitedAt) != 1 || waitedAt[0] != 30 {
		t.Errorf("waited at %v, with error %v", waitedAt, err)
	}
}

func TestWarmMemoryCountsAsColdDoes(t *testing.T) {
	var (
		values slab.Slab[int64]
		gauge  budget.Gauge[int64]
		spent  []int64
	)
	for _, n := range []int{20_000, 90_000, 20_000, 20_000} {
		_ = inStage(tree.Limits{MemoryBytes: 1 << 30}, func(_ tree.Limits, a *budget.Account) {
			values.Start(a, len(spent)*100)
			gauge.Start(a)
			for range 2 { // the second round reuses what the first paid for
				for i := range n {
					values.Make(i % 3)
					gauge.Reach(i)
				}
				values.Reset(0)
			}
			spent = append(spent, a.Spent())
		})
	}
	if want := int64(3 * 8 * 20_000); spent[0] != spent[2] || spent[0] != spent[3] || spent[0] > want || spent[0] < want-3*budget.Step {
		t.Errorf("spent %v; want the first, third and fourth equal, and near %d", spent, want)
	}
}
