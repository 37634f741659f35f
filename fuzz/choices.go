package fuzz

import "strings"

// choices decides each step of a generator. Zero is always the simplest choice,
// and is what comes when they run out. So any shorter or smaller choices give a
// simpler input that is still well-formed, which is all that shrinking needs.
type choices []byte

// below returns a number from 0 to n-1.
func (c *choices) below(n int) int {
	if len(*c) == 0 {
		return 0
	}
	next := int((*c)[0])
	*c = (*c)[1:]
	return next % n
}

// oneIn is true once in n times.
func (c *choices) oneIn(n int) bool { return c.below(n) == n-1 }

func (c *choices) pick(options ...string) string { return options[c.below(len(options))] }

// word picks from a list that spaces divide.
func (c *choices) word(list string) string { return c.pick(strings.Fields(list)...) }
