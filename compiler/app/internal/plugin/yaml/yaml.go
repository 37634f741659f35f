// Package yaml stands in for the plugins that let a script import a YAML file.
package yaml

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"path/filepath"

	"go.yaml.in/yaml/v3"

	"github.com/vuelex/vuelex/compiler/app/internal/option"
	"github.com/vuelex/vuelex/compiler/app/internal/plugin"
	"github.com/vuelex/vuelex/internal/base/jstext"
)

type loader struct {
	plugin.Base
	include, exclude option.Filter
}

// New returns the plugin.
func New(_ plugin.Project, o *option.Set) plugin.Plugin {
	o.Only("documentMode", "single")
	return &loader{include: o.Filter("include").Or(func(string) bool { return true }), exclude: o.Filter("exclude")}
}

func (l *loader) Load(id string) (*plugin.Module, error) {
	if !IsFile(id) || !l.include(id) || l.exclude.Match(id) {
		return nil, nil
	}
	return Load(id)
}

// IsFile reports whether a name is that of a YAML file.
func IsFile(name string) bool { return filepath.Ext(name) == ".yaml" || filepath.Ext(name) == ".yml" }

// Load returns a YAML file as a module.
func Load(file string) (*plugin.Module, error) {
	text, err := plugin.ReadText(file)
	if err == nil {
		text, err = ToJSON(text)
	}
	if err != nil {
		return nil, &plugin.Error{File: file, Text: err.Error()}
	}
	return &plugin.Module{ID: file, Code: text, Lang: plugin.JSON, Files: []string{file}}, nil
}

// ToJSON converts a document, and keeps the order of its keys.
func ToJSON(text string) (string, error) {
	var document yaml.Node
	var checked any // decoding refuses repeated keys, and aliases that are circular or that multiply
	if err := yaml.Unmarshal([]byte(text), &document); err != nil || len(document.Content) == 0 {
		return "null", err
	}
	if err := document.Decode(&checked); err != nil {
		return "", err
	}
	var out bytes.Buffer
	err := write(&out, document.Content[0])
	return out.String(), err
}

func write(out *bytes.Buffer, n *yaml.Node) error {
	switch n.Kind {
	case yaml.AliasNode:
		return write(out, n.Alias)
	case yaml.SequenceNode:
		return writeList(out, "[]", nil, n.Content)
	case yaml.MappingNode:
		keys, values := entries(n)
		return writeList(out, "{}", keys, values)
	}
	var value any = n.Value
	if tag := n.ShortTag(); tag != "!!str" && tag != "!!timestamp" {
		if err := n.Decode(&value); err != nil {
			return err
		}
	}
	if number, ok := value.(float64); ok && (math.IsInf(number, 0) || math.IsNaN(number)) {
		return fmt.Errorf("line %d: JSON has no number %s", n.Line, n.Value)
	}
	data, err := json.Marshal(value)
	out.Write(data)
	return err
}

func writeList(out *bytes.Buffer, brackets string, keys []string, values []*yaml.Node) error {
	out.WriteByte(brackets[0])
	for i, value := range values {
		if i > 0 {
			out.WriteByte(',')
		}
		if keys != nil {
			out.WriteString(jstext.Quote(keys[i]) + ":")
		}
		if err := write(out, value); err != nil {
			return err
		}
	}
	return out.WriteByte(brackets[1])
}

// entries returns those of a mapping, with those that "<<" merges into it. Its own win, and then the earlier.
func entries(mapping *yaml.Node) (keys []string, values []*yaml.Node) {
	index := map[string]int{}
	var add func(n *yaml.Node, isOwn bool)
	add = func(n *yaml.Node, isOwn bool) {
		if n.Kind == yaml.AliasNode {
			n = n.Alias
		}
		if n.Kind == yaml.SequenceNode {
			for _, item := range n.Content {
				add(item, false)
			}
			return
		}
		for i := 0; i+1 < len(n.Content); i += 2 {
			key, value := n.Content[i], n.Content[i+1]
			at, known := index[key.Value]
			switch {
			case key.ShortTag() == "!!merge":
				add(value, false)
			case !known:
				index[key.Value], keys, values = len(keys), append(keys, key.Value), append(values, value)
			case isOwn:
				values[at] = value
			}
		}
	}
	add(mapping, true)
	return keys, values
}
