// Package script reads what a component's scripts declare.
package script
