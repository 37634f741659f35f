package values

import . "github.com/vuelex/vuelex/spec"

// The states of a srcset, of which BeforeAddress is the entry.
const (
	BeforeAddress StateName = "beforeAddress"
	AfterAddress  StateName = "afterAddress"
)

func srcsetStates() []StateDef {
	const (
		first = `[^,` + spaces + `]`
		other = `[^,\t\n\f\r ]`
	)
	return Group("srcset",
		State(BeforeAddress,
			Match(spacePattern+`+`).Skip(),
			Match(`,`).Emit(Comma),
			Match(first+other+`*`).Emit(Address).Go(AfterAddress),
			Match(first+`(,*`+other+`)+`).Unless(EveryComma).Emit(Address).Go(AfterAddress),
		).Entry(),
		State(AfterAddress,
			Match(`[\t\n\f\r ]+`).Skip(),
			Match(`,`).Emit(Comma).Go(BeforeAddress),
			Match(other+`+`).Emit(Descriptor),
		),
	)
}
