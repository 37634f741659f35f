package vue2

import (
	"cmp"
	"slices"

	"github.com/vuelex/vuelex/internal/base/jstext"
)

// Vue keeps events, modifiers, styles and slots in JavaScript objects, so its
// output has them in the order in which an object lists its keys.

func isDigit(c byte) bool { return c-'0' < 10 }

// few is how many items are compared pairwise, before a map pays.
const few = 16

// inKeyOrder reports, quickly and for a few items only, that groupByKey has nothing to do and no key repeats.
func inKeyOrder[T any](items []T, key func(*T) string) bool {
	if len(items) < 2 || len(items) > few {
		return len(items) < 2
	}
	var keys [few]string
	for i := range items {
		k := key(&items[i])
		if k != "" && isDigit(k[0]) || slices.Contains(keys[:i], k) {
			return false
		}
		keys[i] = k
	}
	return true
}

// groupByKey sorts items as an object lists its keys: array indices ascending,
// then the rest as they first appear. Items with one key stay in order.
func groupByKey[T any](items []T, key func(*T) string) {
	if inKeyOrder(items, key) {
		return
	}
	type ranked struct {
		rank uint64
		at   int
	}
	order, ranks := make([]ranked, len(items)), map[string]uint64{}
	for i := range items {
		k := key(&items[i])
		rank, known := jstext.ArrayIndex(k)
		if !known {
			if rank, known = ranks[k]; !known {
				rank = 1<<32 + uint64(i)
				ranks[k] = rank
			}
		}
		order[i] = ranked{rank, i}
	}
	slices.SortFunc(order, func(a, b ranked) int { return cmp.Or(cmp.Compare(a.rank, b.rank), a.at-b.at) })
	unsorted := slices.Clone(items)
	for i, o := range order {
		items[i] = unsorted[o.at]
	}
}

// asObject is groupByKey, and keeps only the last item with each key.
func asObject[T any](items []T, key func(*T) string) []T {
	if inKeyOrder(items, key) {
		return items
	}
	groupByKey(items, key)
	kept := items[:0]
	for i := range items {
		if i+1 == len(items) || key(&items[i]) != key(&items[i+1]) {
			kept = append(kept, items[i])
		}
	}
	return slices.Clip(kept)
}
