# kubectl apply -f docker/kubernetes.yaml
# Independent servers, one on a node, each with its own state and address. See docs/hosting.md.
apiVersion: v1
kind: ConfigMap
metadata:
  name: pong
# PONG_ variables for every server. A password goes in a Secret of the same name.
data:
  PONG_LOG_FORMAT: json
---
# Gives each server a lasting name inside the cluster, for scraping its metrics.
apiVersion: v1
kind: Service
metadata:
  name: pong
spec:
  clusterIP: None
  selector:
    app.kubernetes.io/name: pong-server
  ports:
    - name: metrics
      port: 9664
      targetPort: metrics
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: pong
spec:
  replicas: 2
  serviceName: pong
  podManagementPolicy: Parallel
  selector:
    matchLabels:
      app.kubernetes.io/name: pong-server
  template:
    metadata:
      labels:
        app.kubernetes.io/name: pong-server
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      # The server exits as soon as it has drained; this only leaves room for a longer PONG_DRAIN.
      terminationGracePeriodSeconds: 300
      securityContext:
        runAsNonRoot: true
        runAsUser: 65534
        runAsGroup: 65534
        fsGroup: 65534
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: pong-server
          # Build docker/Dockerfile, push it to your registry, and name it here.
          image: pong-server
          imagePullPolicy: IfNotPresent
          envFrom:
            - configMapRef:
                name: pong
            - secretRef:
                name: pong
                optional: true
          env:
            - name: POD_NAME
              valueFrom:
                fieldRef:
                  fieldPath: metadata.name
            - name: NODE_IP
              valueFrom:
                fieldRef:
                  fieldPath: status.hostIP
            - name: PONG_NAME
              value: $(POD_NAME)
            # Where nodes have private addresses, or pods move between them, give each server a DNS
            # name instead: $(POD_NAME).example.org
            - name: PONG_PUBLIC_ADDRESS
              value: $(NODE_IP)
            - name: PONG_STATE_DIR
              value: /data
            # The ports below expect it, whatever PORT may say.
            - name: PONG_UDP_PORT
              value: "7664"
            - name: PONG_METRICS
              value: 0.0.0.0:9664
          # A host port, unlike a load balancer, reaches one server and shows it each player's own
          # address, which the limits and bans need.
          ports:
            - {name: game, protocol: UDP, containerPort: 7664, hostPort: 7664}
            - {name: web, protocol: TCP, containerPort: 7664, hostPort: 7664}
            - {name: metrics, protocol: TCP, containerPort: 9664}
          readinessProbe:
            httpGet: {path: /healthz, port: metrics}
            periodSeconds: 5
          livenessProbe:
            httpGet: {path: /healthz, port: metrics}
            periodSeconds: 15
            timeoutSeconds: 3
          resources:
            requests: {cpu: 100m, memory: 32Mi}
            limits: {memory: 256Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            - {name: state, mountPath: /data}
  volumeClaimTemplates:
    - metadata:
        name: state
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests:
            storage: 1Gi
