image: nginx:1.27
greeting: hello
progressDeadlineSeconds: 600
