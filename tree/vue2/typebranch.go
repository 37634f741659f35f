package vue2

// An <input v-model> whose type is bound cannot be compiled to one form of
// v-model. So it becomes a v-if chain that asks for the type when it renders.

// boundType returns the code that gives the type of such an input, or "" for any other element.
func (b *builder) boundType(el *Element) string {
	x := &b.roles
	if x.value(roleModel) == "" || el.Tag != "input" {
		return ""
	}
	if x.isBound(roleType) {
		if bound := b.expression(x.takeBound(roleType).Value); bound != "" {
			return bound
		}
	}
	if object := x.value(roleBindObject); object != "" && x.value(roleType) == "" {
		return b.joined("(", object, ").type")
	}
	return ""
}

// splitByType turns an input into the head of its chain. The input's own v-if
// joins each condition, and its v-for and its v-else stay with the head.
func (b *builder) splitByType(f *frame, inputType string) {
	head, x := f.el, &b.roles
	own, isElse, elseIf := x.take(roleIf).value(), x.take(roleElse) != nil, x.take(roleElseIf).value()
	written := *head
	chain := b.branches.Make(len(typedInputs) + 1)
	for i := range chain {
		// The last branch is for any other type.
		branch, added := Branch{own, head}, Attribute{Range: emptyAt(head.End), Name: ":type", Value: inputType}
		if i < len(typedInputs) {
			added.Name, added.Value = "type", typedInputs[i]
			branch.Condition = b.joined("(", inputType, ")==='", added.Value, "'")
			if own != "" {
				branch.Condition = b.joined(branch.Condition, "&&(", own, ")")
			}
		}
		if i > 0 {
			branch.Element = b.elements.New()
		}
		*branch.Element = Element{Range: written.Range, Origin: TypeBranch, Tag: written.Tag, Parent: written.Parent,
			Attrs: b.attrsOfCopy(written.Attrs, added)}
		b.readCopy(*f, branch.Element, i == 0)
		chain[i] = branch
	}
	head.Branches, head.Else = chain, isElse
	if !isElse {
		head.ElseIf = elseIf
	}
}

// typedInputs are the types that have a form of v-model of their own.
var typedInputs = [...]string{"checkbox", "radio"}

func (b *builder) attrsOfCopy(written []Attribute, added Attribute) []Attribute {
	attrs := append(append(b.scanner.attrs.Make(len(written) + 1)[:0], written...), added)
	for i := range written {
		attrs[i].Overridden = attrs[i].Consumed // Vue's copy lacks those
	}
	return attrs
}

// readCopy reads and completes a branch, in a frame like that of its input.
func (b *builder) readCopy(f frame, el *Element, isHead bool) {
	f.el = el
	b.index(el)
	if !isHead && b.roles.take(roleFor) != nil {
		b.roles.present &^= 1 << roleFor
		for i := range el.Attrs {
			el.Attrs[i].Overridden = el.Attrs[i].Overridden || el.Attrs[i].Name == "v-for"
		}
	}
	b.readAttrs(&f, 1<<roleKey|1<<roleFor)
	b.takeContent(&f)
}
