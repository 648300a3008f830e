import * as THREE from "three";

import type { State } from "./values.js";

/** Far enough to reach any fog, in metres. */
const FAR = 4000;

/** It is clear at the horizon, where the background shows, and opaque above. */
function dome(): THREE.BufferGeometry {
  const sphere = new THREE.SphereGeometry(0.9 * FAR, 16, 32);
  const normals = sphere.getAttribute("normal");
  const color = (_: unknown, at: number): number[] => [1, 1, 1, THREE.MathUtils.clamp(2.5 * normals.getY(at), 0, 1)];
  const colors = Array.from({ length: normals.count }, color).flat();
  return sphere.setAttribute("color", new THREE.Float32BufferAttribute(colors, 4));
}

/** The designer's camera, with sky, fog, sun and ground as the editor has them. */
export class View {
  readonly #perspective = new THREE.PerspectiveCamera(50, 1, 0.2, FAR);
  readonly #flat = new THREE.OrthographicCamera(-1, 1, 1, -1, 0.2, FAR);
  readonly #sun = new THREE.DirectionalLight(0xffffff, 2);
  readonly #sky = new THREE.Mesh(
    dome(),
    new THREE.MeshBasicMaterial({ vertexColors: true, transparent: true, side: THREE.BackSide, fog: false }),
  );
  readonly #fog = new THREE.Fog(0);
  readonly #ground = new THREE.Mesh(
    new THREE.PlaneGeometry(2 * FAR, 2 * FAR, 32, 32).rotateX(-Math.PI / 2),
    new THREE.MeshLambertMaterial(),
  );

  constructor(readonly scene: THREE.Scene) {
    scene.add(this.#sky, this.#sun, this.#ground, new THREE.AmbientLight(0xffffff, 1.3));
    scene.background = this.#fog.color;
  }

  /** Returns the camera to draw with, for a picture of that width over height. */
  update(state: State, aspect: number): THREE.Camera {
    const [half, { position, rotation }] = [state.flatHeight / 2, state.camera];
    const camera = half
      ? Object.assign(this.#flat, { top: half, bottom: -half, right: half * aspect, left: -half * aspect })
      : Object.assign(this.#perspective, { fov: state.fieldOfView, aspect });
    camera.position.copy(position);
    camera.quaternion.set(rotation.x, rotation.y, rotation.z, rotation.w);
    camera.rotateY(Math.PI).updateProjectionMatrix();
    Object.assign(this.#fog, { near: 0.3 * state.viewDistance, far: state.viewDistance }).color.set(state.horizon);
    this.scene.fog = half ? null : this.#fog;
    this.#sky.position.copy(position);
    this.#sky.material.color.set(state.sky);
    this.#sun.position.copy(state.towardsSun);
    this.#ground.visible = state.ground !== undefined;
    this.#ground.material.color.set(state.ground ?? 0);
    this.#ground.position.set(position.x, state.groundHeight, position.z);
    return camera;
  }
}
