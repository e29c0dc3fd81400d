# Copy to .pre-commit-config.yaml, in a project that commits its models baked in place.
# A model that was exported again and not baked stops the commit: run `leafwrap bake --in-place`.
repos:
  - repo: local
    hooks:
      - id: leafwrap
        name: foliage normals are baked
        language: system
        entry: leafwrap check
        files: '(?i)\.(glb|gltf|fbx|obj)$'
        require_serial: true
