package compiler

import (
	"github.com/vuelex/vuelex/tree"
)

// checkNames serves Options.CheckNames, with the trees that the other steps use.
func (u *unit) checkNames() error {
	if !u.opts.CheckNames {
		return nil
	}
	links, err := u.reader.Join(u.declared, tree.Options{Limits: u.opts.Limits})
	if links == nil { // any faults in code are reported by the other steps
		return err
	}
	found := links.CheckNames()
	for _, d := range found.Warnings {
		u.warn(d)
	}
	u.result.OmittedWarnings += found.OmittedWarnings
	return nil
}
