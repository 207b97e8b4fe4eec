package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/kubectl/pkg/cmd/util/podcmd"

	"github.com/atom-operator/atom-operator/cmd/kubectl-atom/internal/podtemplate"
)

type setImageOptions struct{ editor }

func newSetImage(c *cli) *cobra.Command {
	o := setImageOptions{newEditor(c, "image updated")}
	return o.command(&cobra.Command{
		Use:   "image NAME [CONTAINER=]IMAGE...",
		Short: "Change the images of an app's containers",
		Long: `Change the images of an app's containers, init containers included.

An image without a container is for the one that "kubectl exec" would pick.
In an Atom that has only CronJobs, their containers are changed.`,
		Example: `  # Release a new image
  kubectl atom set image shop shop:1.5

  # Change two containers in one rollout
  kubectl atom set image shop web=shop:1.5 proxy=envoy:1.31

  # Ask the cluster whether it would take one image for every container
  kubectl atom set image shop '*=shop:1.5' --dry-run=server`,
		Args: takes(cobra.MinimumNArgs(2)),
		RunE: o.run,
	})
}

// newImage is one argument. Its container is empty for the default one.
type newImage struct{ container, image string }

func (o setImageOptions) run(cmd *cobra.Command, args []string) error {
	images, err := parseImages(args[1:])
	if err != nil {
		return err
	}
	return o.edit(cmd, args[0], func(atom *draft) error { return setImages(atom, images) })
}

func parseImages(args []string) (images []newImage, _ error) {
	for _, arg := range args {
		container, image, isNamed := strings.Cut(arg, "=")
		if !isNamed {
			container, image = "", arg
		}
		switch {
		case image == "" || isNamed && container == "" || strings.Contains(image, "=") || strings.ContainsFunc(image, unicode.IsSpace):
			return nil, fmt.Errorf("%q is neither IMAGE nor CONTAINER=IMAGE", arg)
		case slices.ContainsFunc(images, func(other newImage) bool { return other.container == container }):
			return nil, fmt.Errorf("two images are given for container %s", cmp.Or(container, "(default)"))
		case container == allContainers:
			// A container's own image wins, whatever the order.
			images = slices.Insert(images, 0, newImage{container, image})
		default:
			images = append(images, newImage{container, image})
		}
	}
	return images, nil
}

func setImages(atom *draft, images []newImage) error {
	templates, err := templatesToSet(atom.Atom)
	if err != nil {
		return err
	}
	var replaced []string
	for _, wanted := range images {
		name := wanted.container
		if name == "" {
			if name, err = defaultContainerOf(atom, templates); err != nil {
				return err
			}
		}
		containers, err := containersNamed(name, templates)
		if err != nil {
			return err
		}
		for _, container := range containers {
			if container.Image != wanted.image {
				replaced, container.Image = append(replaced, container.Image), wanted.image
			}
		}
	}
	remarkOnCronJobs(atom, replaced)
	remarkOnCanary(atom)
	return nil
}

func defaultContainerOf(atom *draft, templates []*corev1.PodTemplateSpec) (string, error) {
	if len(templates) != 1 {
		return "", errors.New("the Atom has no single pod template; give CONTAINER=IMAGE, or '*=IMAGE' for all of its CronJobs")
	}
	pod := &corev1.Pod{ObjectMeta: templates[0].ObjectMeta, Spec: templates[0].Spec}
	pod.Name = atom.Name
	container, err := podcmd.FindOrDefaultContainerByName(pod, "", true, nil)
	if err != nil {
		return "", err
	}
	if len(podtemplate.Containers(templates...)) > 1 {
		atom.remarkf("Defaulted container %q out of: %s", container.Name, podcmd.AllContainerNames(pod))
	}
	return container.Name, nil
}

// remarkOnCronJobs names those that are left behind. The short form follows the app by itself.
func remarkOnCronJobs(atom *draft, replaced []string) {
	for _, job := range atom.Spec.CronJobs {
		if job.Spec == nil {
			continue
		}
		containers := podtemplate.Containers(&job.Spec.JobTemplate.Spec.Template)
		if i := slices.IndexFunc(containers, func(c *corev1.Container) bool { return slices.Contains(replaced, c.Image) }); i >= 0 {
			atom.remarkf("CronJob %s has a template of its own, and still runs %s", job.Name, containers[i].Image)
		}
	}
}
